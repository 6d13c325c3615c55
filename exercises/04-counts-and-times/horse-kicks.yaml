title:
  en: Deaths by horse kick
  ko: 말에 차여 숨진 병사들
topics: [poisson]
prompt:
  en: >-
    Bortkiewicz (1898) counted the Prussian soldiers killed by horse kicks, in 10 army corps over
    20 years. One observation is one corps' deaths in one year.
  ko: >-
    보르트키에비치(1898)는 프로이센의 10개 군단에서 20년 동안 말에 차여 숨진 병사를 세었습니다.
    관측값 하나는 한 군단의 한 해 사망자 수입니다.
model: poisson
counts: {0: 109, 1: 65, 2: 22, 3: 3, 4: 1}
parts:
  - ask: mle
    id: rate
  - ask: value
    id: zeros
    prompt:
      en: How many of the 200 corps-years does the fitted model expect to have no death?
      ko: 추정한 모형에 따르면 200건 중 사망자가 없는 경우는 몇 건으로 기대되나요?
    answer: 200 exp(-rate)
    decimals: 1
    mistakes:
      - answer: exp(-rate)
        reason: probability-for-count
        feedback:
          en: That is the probability for one corps-year. The question asks for a count.
          ko: 한 건에 대한 확률입니다. 문제는 기대되는 건수를 묻습니다.
    hints:
      - en: Find the probability of 0 at your estimate.
        ko: 추정값에서 0이 나올 확률을 구하세요.
    explanation:
      en: It is very near the 109 that were seen.
      ko: 실제로 관측된 109건과 매우 가깝습니다.
