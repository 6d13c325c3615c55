title: {en: A four-sided die, ko: 사면체 주사위}
topics: [categorical]
model: categorical
known: {K: 4}
data: [1, 4, 1, 2, 4, 2, 3, 4]
