"""One case as an adapter sees it. A recorder notes each expansion or read that is asked of it."""
