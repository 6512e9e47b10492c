"""Rule text into a tree. The only package that imports Lark."""
