title: {en: A cloud of points, ko: 점 구름}
topics: [normal, matrices]
model: multivariate-normal
known: {mu: [0, 0]}
data: [[2, 1], [0, 1], [-2, -1], [0, 3]]
