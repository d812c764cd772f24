"""What runs in a student's repository, or on a grading service."""
