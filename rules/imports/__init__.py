"""Importing spreadsheets.

`reading` turns a file's grid and the GM's choices into a table, and an action imports that.
"""
