title: {en: The normal, ko: 정규분포}
order: [three-points, cloud, working]
