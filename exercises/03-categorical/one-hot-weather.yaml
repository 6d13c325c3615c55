title:
  en: One-hot coding
  ko: 원핫인코딩
topics: [categorical, likelihood]
prompt:
  en: Five days of weather are coded as (sun, cloud, rain), with a 1 for what happened.
  ko: 닷새 동안의 날씨를 (맑음, 흐림, 비) 중 해당하는 자리에 1을 넣어 기록했습니다.
model: categorical
known: {K: 3}
data: [[1, 0, 0], [0, 0, 1], [1, 0, 0], [0, 1, 0], [1, 0, 0]]
parts:
  - ask: value
    id: counts
    prompt:
      en: Add the five vectors.
      ko: 다섯 벡터를 모두 더하세요.
    answer: [3, 1, 1]
    hints:
      - en: Each place of the sum counts the days of one kind.
        ko: 합의 각 자리는 그 날씨였던 날의 수입니다.
  - ask: likelihood
