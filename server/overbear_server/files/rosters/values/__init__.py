"""What the text of a cell means, whatever form of file it came in."""
