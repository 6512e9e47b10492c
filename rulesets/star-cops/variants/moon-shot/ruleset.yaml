format: 1
title: Moon Shot
summary: A five-minute second case, and a template to copy for an adventure of your own.
# These examples read the paragraphs of Dead Air, which this variant replaces.
changes: [paragraphs.yaml, walk-through.yaml, endings.yaml, deaths.yaml, dead-air.yaml]
