"""Deals that fit what was seen: by one seat (`sampling`), or by a record (`rebuilding`)."""
