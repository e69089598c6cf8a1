mctsnet:
  type: article
  title: Learning to search with MCTSnets
  author: ["Guez, Arthur", "Weber, Théophane", "Antonoglou, Ioannis", "Simonyan, Karen", "Vinyals, Oriol", "Wierstra, Daan", "Munos, Rémi", "Silver, David"]
  date: 2018
  page-range: 1822-1831
  parent: {type: proceedings, title: International Conference on Machine Learning}
uct:
  type: article
  title: Bandit based Monte-Carlo planning
  author: ["Kocsis, Levente", "Szepesvári, Csaba"]
  date: 2006
  page-range: 282-293
  parent: {type: proceedings, title: European Conference on Machine Learning}
alphazero:
  type: article
  title: A general reinforcement learning algorithm that masters chess, shogi, and Go through self-play
  author: ["Silver, David", "Hubert, Thomas", "Schrittwieser, Julian", "Antonoglou, Ioannis", "Lai, Matthew", "Guez, Arthur", "Lanctot, Marc", "Sifre, Laurent", "Kumaran, Dharshan", "Graepel, Thore", "Lillicrap, Timothy", "Simonyan, Karen", "Hassabis, Demis"]
  date: 2018
  page-range: 1140-1144
  parent: {type: periodical, title: Science, volume: 362, issue: 6419}
gumbel:
  type: article
  title: Policy improvement by planning with Gumbel
  author: ["Danihelka, Ivo", "Guez, Arthur", "Schrittwieser, Julian", "Silver, David"]
  date: 2022
  parent: {type: proceedings, title: International Conference on Learning Representations}
dagger:
  type: article
  title: A reduction of imitation learning and structured prediction to no-regret online learning
  author: ["Ross, Stéphane", "Gordon, Geoffrey", "Bagnell, J. Andrew"]
  date: 2011
  page-range: 627-635
  parent: {type: proceedings, title: International Conference on Artificial Intelligence and Statistics}
boxoban:
  type: repository
  title: "An investigation of model-free planning: Boxoban levels"
  author: ["Guez, Arthur", "Mirza, Mehdi", "Gregor, Karol", "Kabra, Rishabh", "Racanière, Sébastien", "Weber, Théophane", "Raposo, David", "Santoro, Adam", "Orseau, Laurent", "Eccles, Tom", "Wayne, Greg", "Silver, David", "Lillicrap, Timothy", "Valdes, Victor"]
  date: 2018
  url: https://github.com/google-deepmind/boxoban-levels
ppo:
  type: article
  title: Proximal policy optimization algorithms
  author: ["Schulman, John", "Wolski, Filip", "Dhariwal, Prafulla", "Radford, Alec", "Klimov, Oleg"]
  date: 2017
  url: https://arxiv.org/abs/1707.06347
