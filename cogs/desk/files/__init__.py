"""Spreadsheets and backups, in and out."""
