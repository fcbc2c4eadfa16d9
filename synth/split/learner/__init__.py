"""Learning a Split from a column alone."""
