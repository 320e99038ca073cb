"""The pages of `/play` and `/gm desk` that every campaign has. Each system brings its own."""
