title:
  en: A maximum at a cliff
  ko: 절벽 끝의 최대점
topics: [uniform, boundary]
prompt:
  en: >-
    Trams come every $b$ minutes. You reach the stop at random moments, and note how long you
    wait.
  ko: 트램은 $b$분마다 옵니다. 아무 때나 정류장에 가서 기다린 시간을 적었습니다.
model: uniform
known: {a: 0}
draw: {n: 4..6, b: 8..15, decimals: 1}
parts:
  - ask: likelihood
    prompt:
      en: Suppose that $b$ is at least the longest wait. Write down the likelihood.
      ko: $b$가 가장 긴 대기 시간 이상일 때의 가능도를 쓰세요.
  - ask: mle
