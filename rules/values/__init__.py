"""Values as people type and read them: readers, fields, and the settings made of those."""
