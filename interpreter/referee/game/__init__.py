"""Seats, questions, answers, logs and views."""
