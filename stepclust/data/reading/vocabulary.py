"""What the name of a column or a row says about it."""

import re
from functools import lru_cache

from stepclust.data.reading.bounds import MAX_COLUMNS


def _any_of(text: str) -> frozenset[str]:
    return frozenset(text.split())


_ID_WORDS = _any_of("id idx ident identifier uid uuid identifiant")
_ID_NAMES = _any_of("index no nr n° nº row rowname rownames obs name label code sno srno slno serial accession barcode")
_NUMBER_WORDS = _any_of("no nr num number code")
# What a row can be. Whole numbers under one of these say which one it is.
_ELEMENT_NOUNS = _any_of(
    "sample subject subj patient participant respondent student pupil candidate case item object element individual "
    "specimen observation point site station plot quadrat isolate strain record customer cust user employee person "
    "animal roll account entry"
)
# These head a column of text labels too, but a column of numbers under them may well be a variable.
_LABEL_NOUNS = _any_of(
    "gene probe protein species taxon otu region country state city town area district store product year "
    "group treatment category class type model variable time month day dose wavelength"
)
_CLASS_WORDS = _any_of("class classes classe klasse cluster target label labels species cultivar variety diagnosis")
_CLASS_QUALIFIERS = _any_of("true known actual real ground truth name id code no number")
_GROUP_WORDS = _any_of("group groupe gruppe grp type category kind segment outcome treatment condition")
_YEAR_WORDS = _any_of("year yr année annee jahr año ano anno date timestamp")
_POSITION_WORDS = _any_of("start end stop pos position")
_CHROMOSOME_WORDS = _any_of("chr chrom chromosome seqname seqnames")
_NOTE_WORDS = _any_of("note notes comment comments remark remarks")
_MEASURES = _any_of(
    "age height weight mass length width depth size area volume distance altitude elevation temperature temp pressure "
    "time day days hour hours minutes seconds week month duration dose concentration speed score mark marks points "
    "income salary wage price cost sales revenue spend spending amount balance value gdp population pop count counts "
    "reads total mean rate frequency calories energy mileage rainfall views km kg cm mm"
)
_TOTAL = r"totals?|totaux|totale|sum|summe|somme|gesamt"
_PLAIN_TOTAL = re.compile(rf"(?i)(grand |column |row )?({_TOTAL}|all|all (?!others)[a-z]+s):?")


@lru_cache(maxsize=MAX_COLUMNS)
def words(name: str) -> list[str]:
    """'CustomerID' and 'customer_id' are both customer and id. The sign # is the word no."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).replace("#", " no ")
    return re.findall(r"(?:[^\W_]|°)+", spaced.lower())


def is_id_name(name: str) -> bool:
    """As 'ID#', 'sample_id' and 'Record no.' are. So is no name at all, which pandas calls 'Unnamed: 0'."""
    parts = words(name)
    joined = "".join(parts)
    if not name or name == "...1" or re.fullmatch(r"unnamed\d+", joined):
        return True
    if name == "NO":  # nitric oxide
        return False
    if joined in _ID_NAMES or _ID_WORDS & set(parts) or (joined.endswith("id") and joined[:-2] in _ELEMENT_NOUNS):
        return True
    if len(parts) < 2:
        return False
    if parts[-1] in ("no", "nr"):
        return parts[-2] in _ELEMENT_NOUNS | _ID_NAMES or name.lower().endswith(("no.", "nr"))
    return parts[-1] in _NUMBER_WORDS and parts[-2] in ("record", "serial", "accession", "roll", "row", "account")


def is_serial_name(name: str) -> bool:
    """As 'Student number' is. A count can go by such a name too, so the values must decide."""
    parts = words(name)
    return bool(parts) and (parts[-1] in _NUMBER_WORDS or parts in (["key"], ["pid"]))


def is_element_noun(name: str) -> bool:
    return name.lower() in _ELEMENT_NOUNS


def heads_labels(name: str) -> bool:
    return name.lower() in _ELEMENT_NOUNS | _LABEL_NOUNS


def is_class_name(name: str) -> bool:
    """As 'Class', 'true_label' and 'Species name' are, and 'Species richness' is not."""
    parts = set(words(name))
    return bool(parts & _CLASS_WORDS) and parts <= _CLASS_WORDS | _CLASS_QUALIFIERS


def is_group_name(name: str) -> bool:
    """As 'Group', 'wine_class' and 'Type of glass' are, and 'Group size' is not."""
    parts = words(name.lower().partition(" of ")[0] if " of " in name else name)
    return bool(parts) and parts[-1] in _GROUP_WORDS | _CLASS_WORDS


def is_year_name(name: str) -> bool:
    parts = words(name)
    return bool(_YEAR_WORDS & set(parts)) and "per" not in parts and "/" not in name


def is_position_name(name: str) -> bool:
    parts = words(name)
    return bool(parts) and parts[-1] in _POSITION_WORDS and not is_measure_name(name)


def is_chromosome_name(name: str) -> bool:
    return bool(_CHROMOSOME_WORDS & set(words(name)))


def is_note_name(name: str) -> bool:
    return name.lower() in _NOTE_WORDS


def is_measure_name(name: str) -> bool:
    """As 'age', 'Body mass', 'Girth (in)' and a coordinate such as 'x' or 'x1' are."""
    if name == "X":  # what R calls the row names of a file that it has read
        return False
    return bool(_MEASURES & set(words(name)) or re.fullmatch(r"(?i)[txyz]\d?|.+[(\[].+[)\]]", name))


def is_plain_total_name(name: str) -> bool:
    """As 'Total' and 'All regions' are."""
    return bool(_PLAIN_TOTAL.fullmatch(name))


def is_total_name(name: str) -> bool:
    """Also 'Total sales', 'EU total' and 'Overall', which say less: the numbers must bear them out."""
    return is_plain_total_name(name) or bool(re.search(rf"(?i)(?<![^\W_])({_TOTAL}|overall|combined)(?![^\W_])", name))
