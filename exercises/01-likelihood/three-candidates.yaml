title:
  en: Compare three candidates
  ko: 세 후보 비교하기
topics: [likelihood, normal]
prompt:
  en: >-
    A thermometer has normal errors of variance 1, and shows 1 degree. Three forecasts gave the
    true temperature $\mu$ as −1, 0 and 1.
  ko: >-
    오차가 평균 0, 분산 1인 정규분포를 따르는 온도계가 1도를 가리킵니다. 세 예보는 실제 기온
    $\mu$를 각각 −1도, 0도, 1도라고 했습니다.
model: normal
known: {sigma2: 1}
data: [1]
parts:
  - ask: likelihood
    id: cold
    at: {mu: -1}
    decimals: 2
  - ask: likelihood
    id: freezing
    at: {mu: 0}
    decimals: 2
  - ask: likelihood
    id: mild
    at: {mu: 1}
    decimals: 2
  - ask: mle
    prompt:
      en: Now allow any real $\mu$. Where is the likelihood highest?
      ko: 이제 $\mu$가 어떤 실수든 될 수 있다고 합시다. 가능도는 어디에서 가장 큰가요?
