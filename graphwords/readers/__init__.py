"""Files, folders and DataFrames to a table of documents."""

from graphwords.readers.options import DATE_ORDERS, ReadOptions
from graphwords.readers.read import read_documents, stream_documents
from graphwords.readers.table import DocumentTable

__all__ = ["DATE_ORDERS", "DocumentTable", "ReadOptions", "read_documents", "stream_documents"]
