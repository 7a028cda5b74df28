"""What a pack of Pig may say."""


def build(source, draft):
    draft.rules = {"goal": source.number("goal", 10, 200)}
