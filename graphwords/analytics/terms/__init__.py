"""Questions about terms and groups of documents. Each is a function of a `View` that returns a DataFrame."""
