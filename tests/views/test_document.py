from generator.views.document import Paragraph, Section, build_labelled_paragraphs


def test_paragraphs_are_replaced_by_key_and_not_by_label():
    paragraphs = build_labelled_paragraphs(
        ("Look", "A spell of that name."),
        ("Look", "Tall.", "rival_look"),
        ("Carries", "A wand.", "rival_focus"),
    )
    section = Section("Rival", tuple(paragraphs)).replace_paragraphs(
        {"rival_look": None, "rival_focus": ("Owns", "{} It is hidden.")}
    )
    assert section.blocks == (
        Paragraph("A spell of that name.", "Look"),
        Paragraph("A wand. It is hidden.", "Owns"),
    )
