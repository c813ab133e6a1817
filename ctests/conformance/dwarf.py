"""What a compiler made of some declarations, read from an object file's debug information."""

import re
import subprocess
from dataclasses import dataclass, field
from pathlib import Path

RECORDS = ("structure_type", "class_type", "union_type")
TAGGED = (*RECORDS, "enumeration_type")


@dataclass
class Entry:
    tag: str
    attributes: dict[str, str] = field(default_factory=dict)
    children: list["Entry"] = field(default_factory=list)
    type: "Entry | None" = None

    @property
    def name(self) -> str:
        return self.attributes.get("name", "")

    def each(self, tag: str) -> list["Entry"]:
        return [child for child in self.children if child.tag == tag]

    def number(self, attribute: str) -> int:
        return int(self.attributes.get(attribute, "0"), 0)


def read(path: Path) -> list[Entry]:
    """The declarations at file scope."""
    dump = subprocess.check_output(["readelf", "--debug-dump=info", path], text=True)
    entries: dict[str, Entry] = {}
    parents = [Entry("file")]
    for line in dump.splitlines():
        if start := re.match(r" <(\d+)><(\w+)>.*\(DW_TAG_(\w+)\)", line):
            entry = entries[f"<0x{start[2]}>"] = Entry(start[3])
            parents[int(start[1]) + 1 :] = [entry]
            parents[-2].children.append(entry)
        elif pair := re.match(r" +<\w+> +DW_AT_(\w+) *: (?:\(.*?\): )?(.*)", line):
            parents[-1].attributes[pair[1]] = pair[2].strip()
    for entry in entries.values():
        entry.type = entries.get(entry.attributes.get("type", ""))
        # As in C++'s linkage, a type without a tag goes by its first typedef.
        if entry.tag == "typedef" and entry.type and entry.type.tag in TAGGED:
            entry.type.attributes.setdefault("name", entry.name)
    return parents[1].children


def spell(entry: Entry | None) -> str:
    """A type with its typedefs resolved."""
    match entry:
        case None:
            return "void"
        case Entry(tag="typedef"):
            return spell(entry.type)
        case Entry(tag="pointer_type"):
            return f"{spell(entry.type)}*"
        case Entry(tag="const_type"):
            return f"{spell(entry.type)} const"
        case Entry(tag="array_type"):
            bounds = (f"[{axis.number('upper_bound') + 1}]" for axis in entry.children)
            return spell(entry.type) + "".join(bounds)
        case Entry(tag="subroutine_type"):
            # A parameter's own const is no part of the signature.
            parameters = (
                spell(child.type).removesuffix(" const")
                if child.tag == "formal_parameter"
                else "..."
                for child in entry.children
            )
            return f"{spell(entry.type)}({', '.join(parameters)})"
        case _:
            members = (
                f"{member.name}: {placed(member)}" for member in entry.each("member")
            )
            return entry.name or f"{{{', '.join(members)}}}"


def placed(member: Entry) -> str:
    return f"{spell(member.type)} at {member.number('data_member_location')}"
