"""/resources, and its commands under /gm"""
