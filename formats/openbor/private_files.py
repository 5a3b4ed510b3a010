"""Files that sit in a module's folder, and that players should not get."""

import re

_KINDS = {
    "hidden files and version control": r"""
        (^|/)(\.[^/]*|cvs|_darcs|__macosx|\$recycle\.bin)(/|$)
        | (^|/)(thumbs\.db|ehthumbs\.db|desktop\.ini)$""",
    "editors' leftovers": r"""
        (^|/)(\#[^/]*\#|~\$[^/]*)$ | ~$ | (^|/)(__pycache__|[^/]*\.sectorsmith)/
        | \.(bak\d*|backup|old|orig|rej|sw[a-p]|tmp|temp|log|autosave|sfk|pk|lnk|url)(\.txt)?$
        | \.(mine|r\d+|sln|vcxproj|filters|user|sublime-\w+|code-workspace)$
        | conflicted\ copy | \.sync-conflict- | _(base|local|remote|backup)_\d+\.txt$""",
    "documents": r"""
        \.(doc[xm]?|xls[xm]?|pptx?|od[tspg]|pdf|rtf|md|rst|html?|pages|numbers|csv|eml|msg)$
        | (^|/)(read_?me|notes?|to_?do|ideas?|change_?log|passwords?|secrets?)(\.txt)?$""",
    "art and sound sources": r"""
        \.(ps[dbp]|xcf|ase|aseprite|kra|ora|pdn|clip|sai2?|ai|eps|svg|gal|pyxel|piskel|fla)$
        | \.(afphoto|afdesign|procreate|pspimage|blend\d?|max|fbx|tiff?|tga|jpe?g|webp)$
        | \.(aup3?|flp|als|rpp|sesx|flac|aiff?|mp[34]|m4a|mov|avi|mkv)$""",
    "archives, programs and keys": r"""
        \.(zip|rar|7z|tar|t?gz|bz2|xz|pak|exe|dll|bat|cmd|ps1|sh|py|pyc|sqlite3?|db)$
        | \.(pem|key|p12|pfx|ppk|jks|keystore|kdbx|env)$ | (^|/)id_(rsa|dsa|ecdsa|ed25519)[^/]*$""",
}
_PATTERNS = {kind: re.compile(text, re.VERBOSE | re.IGNORECASE) for kind, text in _KINDS.items()}


def private_kind(path: str) -> str:
    """Return the kind of private file that a path is, such as "documents", or nothing."""
    return next((kind for kind, pattern in _PATTERNS.items() if pattern.search(path)), "")


_GAME_FILE = re.compile(r".*\.(txt|[ch]|png|gif|pcx|bmp|act|wav|og[ga]|bor|webm)", re.IGNORECASE)
_COPY = re.compile(
    r"""/[_ ]?(old|backups?|bak|unused|trash)[_ ]?\d*/ | /copy(\ \(\d+\))?\ of[ ]
    | ( [ _.-](copy|kopie|copie|copia|backup|bak|old|orig)[ _-]?\d* | \ \(\d+\) )(\.\w+$|/)
    | \.\w+\.(base|local|remote|backup)\.\d+\.\w+$""",
    re.VERBOSE | re.IGNORECASE,
)


def is_game_file(path: str) -> bool:
    """Return whether a path has the ending of a file that OpenBOR reads."""
    return bool(_GAME_FILE.fullmatch(path))


def leftover_kind(path: str) -> str:
    """Return why a file is taken for a leftover unless the module names it, or ""."""
    if _COPY.search(path):
        return "copies that nothing names"
    return "" if is_game_file(path) else "other kinds of file that nothing names"
