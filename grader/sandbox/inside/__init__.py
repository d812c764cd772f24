"""What runs in the student's process. It imports only the standard library and `searchlab`."""
