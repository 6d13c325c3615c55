title:
  en: Counts out of ten
  ko: 열 개 중 몇 개
topics: [binomial, likelihood]
prompt:
  en: A gardener sows ten seeds in each of several trays, and counts how many sprout in each.
  ko: 정원사가 모종판마다 씨앗을 열 개씩 심고 싹이 튼 개수를 셉니다.
model: binomial
known: {trials: 10}
draw: {n: 3..5, mu: 0.5..0.85}
parts:
  - ask: log-likelihood
  - ask: mle
    explanation:
      en: >-
        The binomial coefficients do not contain $\mu$, so the trays count as one long run of
        Bernoulli trials.
      ko: >-
        이항계수에는 $\mu$가 들어 있지 않으므로, 모종판 전체를 하나의 긴 베르누이 시행으로 볼 수
        있습니다.
