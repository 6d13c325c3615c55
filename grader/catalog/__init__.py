"""From YAML files to exercises, quizzes and courses, with located errors."""
