title: {en: A small course, ko: 작은 과정}
