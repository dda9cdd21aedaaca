"""The variants of a game that differ from it in one option."""


def other_rules(game):
    """Each option by itself at its other values: every choice, or both ends of its range."""
    for name, option in game.about.options.items():
        values = [*(option.choices or option.range or (True, False))]
        if option.unlimited:
            values.append(None)
        yield from ({name: value} for value in values if value != game.rules[name])
