"""From the files that instructors have to answers, each with its place."""
