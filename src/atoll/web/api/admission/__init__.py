"""Invitations to a private hall."""
