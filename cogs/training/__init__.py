"""/training"""
