"""The rules of each puzzle. They stay out of `searchlab`, since writing them is the task."""
