"""Reading and writing what people type: amounts, names and lists. It knows of no campaign."""
