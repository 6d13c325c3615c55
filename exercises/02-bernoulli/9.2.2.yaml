id: 9.2.2
model: categorical
known: {K: 4}
data: [1, 4, 1, 2, 4, 2, 3, 4]
