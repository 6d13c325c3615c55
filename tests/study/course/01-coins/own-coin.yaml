title: {en: A coin of your own, ko: 나만의 동전}
topics: [bernoulli]
model: bernoulli
draw: {n: 8..20, mu: 0.2..0.8}
