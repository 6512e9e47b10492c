"""When a ruleset loads by itself but not with its variants, adds to each fault the changes that they make."""

from referee.content.layers import Layer
from referee.diagnostics import Diagnostic, Note
from referee.syntax import tree

_MOST_NOTES = 3


def blamed(found: Diagnostic, layers: list[Layer]) -> Diagnostic:
    spans = [found.span, *(note.span for note in (*found.notes, *found.chain))]
    if found.severity != "error" or found.span is None or any(span and span.source.variant for span in spans):
        return found
    notes = []
    for layer in layers[1:]:
        edits = [node.span for node in layer.declarations if isinstance(node, tree.Change)]
        edits += [document.table.span for document in layer.documents]
        notes += [Note(span, f"all is well without `{layer.name}`, which changes this") for span in edits]
    return found._replace(notes=(*found.notes, *notes[:_MOST_NOTES]))
