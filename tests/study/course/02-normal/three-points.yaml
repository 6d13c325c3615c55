title: {en: Three points, ko: 세 점}
topics: [normal]
model: normal
data: [1, 0, -3]
