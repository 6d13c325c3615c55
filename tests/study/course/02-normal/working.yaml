title: {en: Show your working, ko: 풀이 과정 쓰기}
topics: [normal]
model: normal
known: {sigma2: 1}
data: [1, 3]
parts: [{ask: work}]
