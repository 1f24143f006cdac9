"""The key that someone means, whatever script their keyboard is set to."""

import unicodedata

_QWERTY = "qwertyuiopasdfghjklzxcvbnm"
# What those same keys type, with a space where that is no letter.
_LAYOUTS = (
    "йцукенгшщзфывапролдячсмить",  # Russian.
    "        ў  і              ",  # Belarusian and Ukrainian, where they differ from it.
    " ςερτυθιοπασδφγηξκλζχψωβνμ",  # Greek.
    "  קראטוןםפשדגכעיחלךזסבהנמצ",  # Hebrew.
    "ضصثقفغعهخحشسيبلاتنمئءؤر ىة",  # Arabic.
    "ㅂㅈㄷㄱㅅㅛㅕㅑㅐㅔㅁㄴㅇㄹㅎㅗㅓㅏㅣㅋㅌㅊㅍㅠㅜㅡ",  # Korean.
)
_MEANT = {
    typed: meant
    for layout in _LAYOUTS
    for typed, meant in zip(layout, _QWERTY, strict=True)
    if typed != " "
} | {"№": "#", "؟": "?"}


def meant_key(typed: str) -> str:
    if len(typed) > 1:
        return typed
    if typed.isdecimal():
        return str(int(typed))
    return _MEANT.get(typed.lower()) or unicodedata.normalize("NFKC", typed).lower()
