"""/points"""
