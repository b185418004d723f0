from typing import Literal, NamedTuple


class Finding(NamedTuple):
    verdict: Literal["ok", "note", "FAIL"]
    part: str
    fact: str
    cure: str = ""


def well(part: str, fact: str) -> Finding:
    return Finding("ok", part, fact)


def note(part: str, fact: str, advice: str = "") -> Finding:
    return Finding("note", part, fact, advice)


def failed(part: str, fact: str, cure: str) -> Finding:
    return Finding("FAIL", part, fact, cure)
