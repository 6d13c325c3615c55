id: 9.2.1
model: bernoulli
data: [1, 0, 1, 1]
