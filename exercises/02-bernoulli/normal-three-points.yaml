model: normal
data: [1, 0, -3]
