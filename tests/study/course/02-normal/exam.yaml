title: {en: Exam, ko: 시험}
seed: autumn-8w3n-p5r6
hints: true
feedback: end
exercises: [coin, three-points, own-coin]
