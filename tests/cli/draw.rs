//! `hashkit draw`.
