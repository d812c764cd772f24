"""Makes the answer key, marks and explains one submission, and audits an assignment."""
