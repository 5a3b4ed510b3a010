"""Damage to files, steered by a fuzzer's bytes. It knows enough of each format to reach deep."""

import json
import re

NUMBERS = (0, 1, -1, 2, 3, 7, 127, -128, 255, 256, 1000, 32767, -32768, 65535, 10**6, -(10**6))
NUMBERS += (2**31 - 1, -(2**31))
ODDITIES = (None, "", "nothing", "../up", "a\0b", "\udce9", "<b>#\n", 0.5, 1e-9, True, [], {})


class Choices:
    """Once the bytes run out, every choice is the first."""

    def __init__(self, data):
        self._data, self._used = data, 0

    def __bool__(self):
        return self._used < len(self._data)

    def take(self, count):
        self._used += count
        return self._data[self._used - count : self._used]

    def below(self, limit):
        return int.from_bytes(self.take((limit.bit_length() + 7) // 8), "little") % max(limit, 1)

    def pick(self, options):
        options = list(options)
        return options[self.below(len(options))]


def scramble(content, choices):
    """Any bytes: overwrite, insert, cut or repeat some."""
    at, count = choices.below(len(content) + 1), 1 + choices.below(8)
    match choices.below(8):
        case 0:
            return content[:at]
        case 1 | 2:
            return content[:at] + choices.take(count) + content[at:]
        case 3 | 4:
            return content[:at] + content[at + count :]
        case 5:
            return content[:at] + content[at : at + count] * 2000 + content[at:]
    return content[:at] + choices.take(count) + content[at + count :]


def poke(content, choices, spans):
    """Put a telling number somewhere in one of these stretches of a binary file."""
    span, size = choices.pick(spans), choices.pick((2, 2, 2, 1, 4))
    at = span.start + choices.below(len(span) // min(size, 2)) * min(size, 2)
    old = int.from_bytes(content[at : at + size], "little")
    new = choices.pick((*NUMBERS, *[old + 1, old - 1, old ^ 1 << choices.below(16)] * 4))
    return content[:at] + (new % 256**size).to_bytes(size, "little") + content[at + size :]


def reword(content, choices, commands, words):
    """Add, drop, repeat or alter a line of a text that is made of commands."""
    lines = content.splitlines(keepends=True) or [b"\n"]
    at = choices.below(len(lines))

    def word():
        chosen = choices.pick(choices.pick((NUMBERS, NUMBERS[:6], words, ("0.5", "1e9", '"', "%"))))
        return str(chosen).encode()

    match choices.below(8):
        case 0:
            del lines[at]
        case 1:
            lines.insert(at, choices.pick(lines))
        case 2 | 3 if parts := lines[at].split():
            parts[choices.below(len(parts))] = word()
            lines[at] = b" ".join(parts) + b"\n"
        case _:
            arguments = [word() for _ in range(choices.below(9))]
            lines.insert(at, b" ".join([choices.pick(commands).encode(), *arguments]) + b"\n")
    return b"".join(lines)


def alter(content, choices, names):
    """Change one value of a JSON text, mostly to another of its own type."""
    try:
        holder, key = (root := [json.loads(content)]), 0
    except (ValueError, RecursionError):
        return content
    while isinstance(value := holder[key], dict | list) and value:
        if holder is not root and choices.below(12) == 11:
            break
        holder, key = value, choices.pick(value if isinstance(value, dict) else range(len(value)))
    if choices.below(16) == 15:
        holder[key] = choices.pick(ODDITIES)
    elif isinstance(value, bool):
        holder[key] = not value
    elif isinstance(value, int | float):
        holder[key] = choices.pick((*NUMBERS, value + 1, value - 1, -value))
    elif isinstance(value, str):
        holder[key] = choices.pick(choices.pick((names, names, strings_in(content), ODDITIES[1:7])))
    elif isinstance(value, list):
        holder[key] = choices.pick(([], value[:1], value[1:], value * 2, value[::-1]))
    elif holder is not root:
        del holder[key]
    return json.dumps(root[0]).encode()


def strings_in(content):
    found = re.findall(r'": "([^"\\]*)"', content.decode(errors="replace"))
    return sorted({"", *found})
