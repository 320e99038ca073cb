"""/assets, /vehicle, and their commands under /gm"""
