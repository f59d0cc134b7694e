"""A class list gives the same names, however it was copied or typed."""

import pytest

from atoll.games.refusal import Refusal
from atoll.hall.classes.name_list import LONGEST_LIST, read_names

NAMES = ["Ann Lee", "Zoë O'Ray", "Cy Núñez"]


@pytest.mark.parametrize(
    "text",
    [
        "Ann Lee\nZoë O'Ray\nCy Núñez",
        "\ufeffName\r\n\r\n Ann\xa0Lee \r\nZoe\u0308  O'Ray\r\nCy Núñez\r\n\r\n",
        "Ann\tLee\t7B\rZoë\tO'Ray\t7B\rCy\tNúñez\t7B\r",
        "1. Ann Lee\n2) Zoë O'Ray\n- Cy Núñez\n",
        "Ann Lee, Zoë O'Ray, Cy Núñez",
        "1\tAnn Lee\tRed\ta@x.org\n2\tZoë O'Ray\tBlue\tz@x.org\n3\tCy Núñez\tRed\t\n",
        "Class 7B\t\t\n\t\t\nNo.\tSurname\tFirst name\n1\tLee\tAnn\n2\tO'Ray\tZoë\n3\tNúñez\tCy\n",
        'sep=;\nName;Vorname;Note\nLee;Ann;1,5\nO\'Ray;Zoë;"gut\nso"\nNúñez;Cy;2\nSumme;;3\n',
        'Student name,Form\n"Ann Lee",7B\nZoë O\'Ray,7B\nStudent name,Form\nCy Núñez,7B\n',
        "Ann Lee\tStudent\nZoë O'Ray\tStudent\nCy Núñez\tStudent",
        "Class\t7B\nStudents\t3\n\nSurname\tFirst name\nLee\tAnn\nO'Ray\tZoë\nNúñez\tCy",
        "Full name\tSurname\nAnn Lee\tLee\nZoë O'Ray\tO'Ray\nCy Núñez\tNúñez",
        "Student name\tFirst name\nAnn Lee\tAnn\nZoë O'Ray\tZoë\nCy Núñez\tCy",
        'Name\tNote\nAnn Lee\t"\nZoë O\'Ray\t"\nCy Núñez\tok',
        "TRUE\tAnn Lee\nFALSE\tZoë O'Ray\nTRUE\tCy Núñez",
        "Student\tName\n1001\tAnn Lee\n1002\tZoë O'Ray\n1003\tCy Núñez",
    ],
)
def test_the_names_are_found(text):
    assert read_names(text).names == NAMES


def test_a_comma_within_a_name_parts_nothing():
    for text in "Lee, Ann\nRay, Bob", "Name, Vorname\tKlasse\nLee, Ann\t7b\nRay, Bob\t7b":
        assert read_names(text).names == ["Lee, Ann", "Ray, Bob"]
    assert read_names("Lee, Ann\n").names == ["Lee, Ann"]


def test_a_name_that_looks_like_a_heading_or_a_total_is_a_pupil():
    found = read_names("Suma\tPatel\nCy\tChild\nDi\tFox")
    assert found.names == ["Suma Patel", "Cy Child", "Di Fox"]


def test_a_stray_quote_swallows_no_pupil():
    assert read_names('"Ann\nBob\nCy').names == ['"Ann', "Bob", "Cy"]


def test_the_organiser_can_choose_columns_and_is_told_what_was_left_out():
    found = read_names("Year 7\nFirst name\tSurname\nAnn\tLee\n\tRay\n", columns=[0])
    assert found.names == ["Ann"]
    assert found.columns == [(0, "First name", True), (1, "Surname", False)]
    assert found.left_out == ["Year 7", "First name Surname", "Ray"]


def test_nothing_and_too_much():
    assert read_names(" \n\t\n").names == []
    with pytest.raises(Refusal, match="too long"):
        read_names("a" * (LONGEST_LIST + 1))
