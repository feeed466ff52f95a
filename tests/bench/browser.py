"""Times the browser."""
