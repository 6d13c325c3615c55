title:
  en: How many to ask?
  ko: 몇 명에게 물어야 할까
topics: [standard-error, information]
prompt:
  en: >-
    You are planning a yes-or-no survey. One answer carries the information $1/(\mu(1 - \mu))$
    about the share $\mu$ who would say yes.
  ko: >-
    찬반 설문을 계획하고 있습니다. 응답 하나가 찬성 비율 $\mu$에 대해 주는 정보는
    $1/(\mu(1 - \mu))$입니다.
parts:
  - ask: value
    id: worst
    prompt:
      en: At which $\mu$ is an answer least informative?
      ko: 응답 하나의 정보가 가장 적은 $\mu$는 얼마인가요?
    answer: 1/2
    hints:
      - en: Make the denominator as large as it can be.
        ko: 분모를 가장 크게 만드세요.
  - ask: value
    id: size
    prompt:
      en: In that worst case, how many answers bring the standard error down to 0.01?
      ko: 그 최악의 경우에 표준오차를 0.01로 낮추려면 응답이 몇 개 필요한가요?
    answer: worst (1 - worst)/0.01^2
    exact: true
    mistakes:
      - answer: 25
        reason: no-square-root
        feedback:
          en: The standard error falls with the square root of the sample size.
          ko: 표준오차는 표본 크기의 제곱근에 반비례합니다.
      - answer: 10000
        reason: total-information
        feedback:
          en: That is the total information needed. Each answer brings more than 1.
          ko: 필요한 전체 정보를 답했습니다. 응답 하나가 주는 정보는 1보다 큽니다.
    hints:
      - en: The squared standard error is 1 over the total information.
        ko: 표준오차의 제곱은 전체 정보의 역수입니다.
