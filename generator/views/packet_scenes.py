"""The first pages of the packet of a one-shot that has scenes and no site."""

from string import ascii_lowercase, ascii_uppercase

from generator.model.oneshot import OneShot, Scene
from generator.systems.registry import get_system
from generator.text import english
from generator.views.document import Block, ClueMap, Paragraph, Section, Table, build_labelled_paragraphs
from generator.views.packet_magic import REGION_LABELS
from generator.views.packet_provenance import build_provenance_paragraphs
from generator.views.packet_site import build_ending_paragraphs
from generator.views.rules_sheet import get_check_rule

_PARAGRAPH_LENGTH = 230


def build_scene_sections(oneshot: OneShot) -> list[Section]:
    return [
        _build_overview_section(oneshot),
        _build_clue_map_section(oneshot),
        _build_cast_section(oneshot),
        *(_build_scene_section(oneshot, number, scene) for number, scene in enumerate(oneshot.scenes, 1)),
        Section("Endings", build_ending_paragraphs(oneshot)),
    ]


def _build_overview_section(oneshot: OneShot) -> Section:
    secret, book, familiar = oneshot.secret, oneshot.book, oneshot.familiar
    start_minutes = [
        sum(scene.minutes for scene in oneshot.scenes[:index]) for index in range(len(oneshot.scenes))
    ]
    rows = tuple(
        (
            f"{start_minute // 60}:{start_minute % 60:02}",
            f"{index}. {scene.title}{' (cuttable)' * scene.cuttable}",
            scene.place,
            f"{scene.minutes} min",
        )
        for index, (start_minute, scene) in enumerate(zip(start_minutes, oneshot.scenes, strict=True), 1)
    )
    blocks: tuple[Block, ...] = (
        *build_labelled_paragraphs(
            ("The truth", secret.truth),
            ("The spell", secret.scheme),
            ("The patron’s stake", secret.stake),
            ("The hook", oneshot.hook),
            ("If they do nothing", secret.idle),
            (
                "Before you start",
                f"Give the players the grimoire, {book.title}. Each clue, the scroll and the "
                "familiar’s terms are separate files: hand one over, or `grimoire reveal` it, when it is found. "
                + "".join(
                    f"Tell whoever holds the book that this happened yesterday. {sign.text} "
                    for sign in oneshot.stalker.signs[:1]
                )
                + "Then hand over the unsigned note, left by a stranger who saw more. "
                f"Introduce {familiar.name}, {familiar.form}, which came with the book; if it needs a host, "
                "that is the holder. Unless the hook says otherwise, they got the book as its key says, under Found.",
            ),
            ("Checks", get_check_rule(book.options.system, book.layout.ruleset)),
        ),
        Table(
            ("Start", "Scene", "Place", "Time"),
            rows,
            (8, 37, 45, 10),
            tuple(f"scene-{index + 1}" for index in range(len(rows))),
        ),
        *build_provenance_paragraphs(oneshot),
    )
    return Section(
        oneshot.title,
        blocks,
        f"GM packet: {english.add_article(oneshot.structure)} for {english.format_number_word(oneshot.hours)} hours",
    )


def _format_clue_name(scene_number: int, index: int) -> str:
    return f"{scene_number}{ascii_lowercase[index % 26]}"


def _build_clue_map_section(oneshot: OneShot) -> Section:
    index_by_scene_id = {scene.id: index for index, scene in enumerate(oneshot.scenes)}
    clues = [
        (_format_clue_name(scene_index + 1, clue_index), scene_index, clue)
        for scene_index, scene in enumerate(oneshot.scenes)
        for clue_index, clue in enumerate(scene.clues)
    ]
    edges = tuple(
        (name, index, index_by_scene_id[clue.leads_to])
        for name, index, clue in clues
        if clue.leads_to in index_by_scene_id
    )
    conclusions = [
        Paragraph(
            f"{conclusion.text} Clues "
            f"{english.join_words([name for name, _, clue in clues if clue.reveals == conclusion.id])}.",
            f"Conclusion {letter}",
        )
        for letter, conclusion in zip(ascii_uppercase, oneshot.conclusions, strict=False)
    ]
    blocks: tuple[Block, ...] = (
        ClueMap(tuple((scene.title, scene.cuttable) for scene in oneshot.scenes), edges),
        *conclusions,
        Paragraph("What the players can do with the book", role="heading"),
        *(Paragraph(lever.text, lever.name) for lever in oneshot.levers),
    )
    return Section("Clues and levers", blocks, "Which clue leads to which scene", "map", new_page=True)


def _build_cast_section(oneshot: OneShot) -> Section:
    blocks: list[Block] = []
    for person in oneshot.cast:
        blocks.append(Paragraph(f"{person.name}, {person.role}", role="heading"))
        blocks += build_labelled_paragraphs(
            ("Wants", person.want), ("Voice", person.voice), ("Knows", person.knows)
        )
    return Section("People", tuple(blocks), anchor="people")


def _split_paragraphs(label: str, text: str) -> list[Paragraph]:
    """Split `text` between sentences into paragraphs of about _PARAGRAPH_LENGTH characters."""
    paragraph_texts = [""]
    for sentence in english.split_sentences(text):
        if len(paragraph_texts[-1]) > _PARAGRAPH_LENGTH and paragraph_texts[-1].count("‘") <= paragraph_texts[
            -1
        ].count("’"):
            paragraph_texts.append("")
        paragraph_texts[-1] = f"{paragraph_texts[-1]} {sentence}".strip()
    return [
        Paragraph(paragraph_text, "" if index else label)
        for index, paragraph_text in enumerate(paragraph_texts)
    ]


def _build_scene_section(oneshot: OneShot, number: int, scene: Scene) -> Section:
    scene_numbers_by_id = {other_scene.id: index for index, other_scene in enumerate(oneshot.scenes, 1)}
    conclusion_letters = dict(
        zip((conclusion.id for conclusion in oneshot.conclusions), ascii_uppercase, strict=False)
    )
    clues = []
    for index, clue in enumerate(scene.clues):
        annotations = [
            f"Show the {clue.handout}{'.' * ('“' not in clue.handout)}" if clue.handout else "",
            f"Conclusion {conclusion_letters[clue.reveals]}." if clue.reveals in conclusion_letters else "",
            f"Leads to scene {scene_numbers_by_id[clue.leads_to]}."
            if clue.leads_to in scene_numbers_by_id
            else "",
        ]
        clues.append(
            Paragraph(
                f"{clue.text} ({' '.join(filter(None, annotations))})".removesuffix(" ()"),
                _format_clue_name(number, index),
                "item",
            )
        )
    omen_text = " Later: ".join(scene.omens)
    is_last_scene = number == len(oneshot.scenes)
    blocks: tuple[Block, ...] = (
        Paragraph(scene.aloud, role="aloud"),
        *build_labelled_paragraphs(
            ("Present", (scene.who and f"{english.join_words(scene.who)}.") or ""),
        ),
        *_split_paragraphs("What happens", scene.happens),
        *build_labelled_paragraphs(
            ("The stalker’s omens", omen_text),
            ("The turn", scene.turn),
            ("The ritual’s odds", oneshot.secret.odds * is_last_scene),
            ("If it fails", oneshot.secret.fallback * is_last_scene),
        ),
        *clues,
    )
    region_labels = (
        [REGION_LABELS[scene.region]]
        if get_system(oneshot.book.options.system).has_availability and scene.region in REGION_LABELS
        else []
    )
    subtitle_segments = [
        scene.place,
        *region_labels,
        f"{scene.minutes} minutes",
        *["cut this if time is short"] * scene.cuttable,
    ]
    return Section(f"Scene {number}: {scene.title}", blocks, " · ".join(subtitle_segments), f"scene-{number}")
