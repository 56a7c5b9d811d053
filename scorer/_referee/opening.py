"""Opens a book of any format that was ever released."""

import os

from scorer._referee.book import Book
from scorer._referee.database import FORMAT
from scorer._referee.format_1 import upgrade


def open_book(path: str | os.PathLike[str], create: bool = True) -> Book:
    book = Book(path, create)
    if book.format < FORMAT:
        upgrade(book)
    return book
