"""A spell's name, rite, incantation, drawback and sign of Taint."""

import re
from functools import lru_cache

from generator.content.schema import tables
from generator.text.markup import strip_markup
from generator.text.verse import generate_verse
lazy from generator.generation.spell.draft import Draft
lazy from generator.generation.text_generator import TextGenerator

MAX_NAME_WORDS = 5
_MAX_NAME_ATTEMPTS = 12
_MAX_SPELLS_WITHOUT_REPEATS = 12
_PATRON_NAME_SHARE = 0.4
# Spellings whose initial sound differs from that of their first letter.
_INITIAL_SOUNDS = {
    "ph": "f",
    "kn": "n",
    "gn": "n",
    "wr": "r",
    "ch": "ch",
    "sh": "sh",
    "th": "th",
    "ce": "s",
    "ci": "s",
}
_STOP_WORDS = frozenset({"the", "with", "from", "that", "and", "your", "old"})


def write_token_name(draft: Draft) -> None:
    generator, effect = draft.create_generator("name"), draft.effect
    if titles := draft.context.titles:
        draft.fields["name"] = generator.generate_unique_text(lambda: titles.generate_title(generator.rng))
    elif effect.fixed:
        draft.fields["name"] = generator.expand_rule(effect.fixed.name)
    else:
        draft.fields["name"] = _generate_token_name(draft, generator)


def _generate_token_name(draft: Draft, generator: TextGenerator) -> str:
    """Return a name of at most MAX_NAME_WORDS. At most half of a book's names contain the patron's."""
    usage_counts, role = draft.context.usage.counts, draft.plan.role
    nouns = (role.nouns if role else ()) or draft.effect.nouns
    has_quota = (
        draft.fields["id"] == "loose" or usage_counts["patron names"] < draft.context.options.spells // 2
    )
    names_patron = has_quota and generator.rng.random() < _PATRON_NAME_SHARE
    if role and role.nouns:
        # The story quotes this name in its sentences, where a plain one reads best.
        usage_counts["patron names"] += names_patron
        return generator.expand_rule(
            f"{'#patron#’s' if names_patron else 'The'} {generator.rng.choice(nouns)}"
        )
    patterns = [
        pattern for pattern in draft.patron.origin.titles if ("#patron" in pattern.text) == names_patron
    ]
    for _ in range(_MAX_NAME_ATTEMPTS if generator.has_eligible_entry(patterns) else 0):
        noun = generator.expand_rule(generator.rng.choice(nouns))
        name = generator.expand_rule(generator.select_entry(patterns).text, noun=noun)
        words = strip_markup(name).lower().split()
        stems = [word[:4] for word in words if word != "the"]
        has_one_possessive = sum("’" in word for word in words) <= 1
        if len(words) <= MAX_NAME_WORDS and len(stems) == len(set(stems)) and has_one_possessive:
            usage_counts["patron names"] += names_patron
            return name
    return f"The {generator.expand_rule(min(generator.shuffle_items(nouns), key=lambda noun: noun.count(' ') > 3))}"


def write_plebeian_name(draft: Draft) -> None:
    generator, broad_spell, titles = (
        draft.create_generator("name"),
        draft.theme.plebeian,
        draft.context.titles,
    )
    if titles or broad_spell is None:
        draft.fields["name"] = titles.generate_title(generator.rng) if titles else draft.theme.name
        return
    role = draft.plan.role
    title_text = generator.expand_rule(generator.rng.choice((role and role.nouns) or broad_spell.names))
    mages = draft.context.library.get_table(tables.MAGES)
    alliterative_mages = [mage for mage in mages if mage.text[0].lower() == title_text[0].lower()]
    mage_name = (
        broad_spell.mage
        or generator.select_entry(
            alliterative_mages or mages,
            None,
            lambda mage: _get_initial_sound(mage.text) == _get_initial_sound(title_text),
        ).text
    )
    draft.fields["name"] = f"{mage_name}’s {title_text}"


def _get_initial_sound(word: str) -> str:
    return _INITIAL_SOUNDS.get(word[:2].lower(), word[0].lower())


def write_rite(draft: Draft) -> None:
    """Combine a material of the origin, a component of the effect and an act of the agenda."""
    generator, patron = draft.create_generator("rite"), draft.patron
    effect = draft.effect if draft.context.system.has_levels and not draft.is_imported else None
    preparation_steps: list[str] = []
    conclusion_steps: list[str] = []
    if effect and effect.fixed:
        ingredients = list(effect.components)
    else:
        ingredients = [draft.bind_effect(generator, effect).select_entry(effect.components)] if effect else []
        # Two ingredients that share a noun would make the rite ambiguous.
        nouns = {word for ingredient in ingredients for word in _extract_words(ingredient.thing)}
        material = generator.select_entry(
            patron.origin.materials,
            None,
            lambda rite_entry: nouns.isdisjoint(_extract_words(rite_entry.thing)),
            description=f"material of origin '{patron.origin.id}'",
        )
        ingredients.insert(0, material)
        is_short_book = draft.history.premise and draft.context.options.spells <= _MAX_SPELLS_WITHOUT_REPEATS
        if not is_short_book or generator.has_eligible_entry(patron.agenda.acts, unused=True):
            ritual_action = generator.select_entry(
                patron.agenda.acts, description=f"act of agenda '{patron.agenda.id}'"
            )
            (preparation_steps if ritual_action.first else conclusion_steps).append(
                generator.write_rule(ritual_action.text)
            )
    draft.fields["components"] = [
        {"thing": generator.expand_rule(ingredient.thing), "consumed": ingredient.consumed}
        for ingredient in ingredients
    ]
    steps = [generator.write_rule(ingredient.use) for ingredient in ingredients]
    draft.fields["rite"] = " ".join([*preparation_steps, *steps, *conclusion_steps])


@lru_cache(maxsize=4_096)
def _extract_words(text: str) -> frozenset[str]:
    return frozenset(re.findall(r"\w{3,}", text)) - _STOP_WORDS


def write_incantation(draft: Draft) -> None:
    generator, context = draft.create_generator("incantation"), draft.context
    corpus_name = f"origins/{draft.patron.origin.id}"
    markov_model = context.corpus or context.library.get_markov_model(
        f"{corpus_name}.{context.tone}.litany.txt", f"{corpus_name}.litany.txt"
    )
    patron_name = None if context.corpus else draft.patron.mention_form()

    def write_verse() -> str:
        return generator.generate_unique_text(
            lambda: generate_verse(markov_model, generator.rng, patron_name)
        )

    first_verse = write_verse()
    second_verse = next((verse for _ in range(3) if (verse := write_verse())[:8] != first_verse[:8]), "")
    draft.fields["incantation"] = f"{first_verse} {second_verse}".strip()


def write_drawback(draft: Draft) -> None:
    effect = draft.effect
    generator = draft.bind_effect(draft.create_generator("drawback"), effect)
    role = draft.plan.role
    drawback = (
        generator.write_rule(role.drawback)
        if role and role.drawback
        else generator.write_line(effect.drawbacks)
    )
    draft.fields["drawback"] = f"{generator.write_rule(effect.cost)} {drawback}".strip()


def write_taint(draft: Draft) -> None:
    """Each of a patron's pages shows a different one of its six signs."""
    signs, usage = draft.patron.record.secret.signs, draft.context.usage
    sign_indexes = draft.create_generator("taint").shuffle_items(range(len(signs)))
    index = next(
        (index for index in sign_indexes if not usage.has_repeated_sentence(signs[index])), sign_indexes[0]
    )
    draft.fields |= {"taint": usage.record_text(signs[index]), "taint_level": index + 1}
