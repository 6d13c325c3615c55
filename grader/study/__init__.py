"""A learner's attempts, quizzes, saved progress and review schedule."""
